# A user's solver in awk: stdin in, two bare numbers out. `-v bug=wide` loses columns past the 15th.
function mismatches(at, across,   n, m, near, far, size, other) {
    size = across ? width : height; other = across ? height : width
    for (near = at; near >= 1 && 2 * at + 1 - near <= size; near--) {
        far = 2 * at + 1 - near
        for (n = 1; n <= other; n++)
            if (across) m += substr(row[n], near, 1) != substr(row[n], far, 1)
            else m += substr(row[near], n, 1) != substr(row[far], n, 1)
    }
    return m
}
function score(wanted,   at) {
    for (at = 1; at < height; at++) if (mismatches(at, 0) == wanted) return 100 * at
    for (at = 1; at < width; at++) if (mismatches(at, 1) == wanted) return at
}
function close_pattern() { if (height) { one += score(0); two += score(1) }; height = 0 }
/^$/ { close_pattern(); next }
{ row[++height] = $0; width = length($0); if (bug == "wide" && width > 15) width = 15 }
END { if (bug != "unclosed") close_pattern(); print one + 0; print two + 0 }
