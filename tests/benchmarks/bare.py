"""The yardstick: a Textual app with one label. A key updates it, and space animates it."""

from textual.app import App
from textual.widgets import Label


class Bare(App):
    count = 0

    def compose(self):
        self.label = Label("Step 0")
        self.label.styles.width = 20
        yield self.label

    def on_key(self, event):
        if event.key == "space":
            self.set_interval(1 / 60, self.advance)
        else:
            self.advance()

    def advance(self):
        self.count += 1
        self.label.update(f"Step {self.count}", layout=False)


if __name__ == "__main__":
    Bare().run()
