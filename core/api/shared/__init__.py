"""What the workflows share: their arguments, inputs and outputs."""
