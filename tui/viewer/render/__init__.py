"""The whole screen as a pure function of one frozen `View` of a `Recording`."""
