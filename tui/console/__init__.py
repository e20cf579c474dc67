"""What the commands share: their options, inputs, output and terminal."""
