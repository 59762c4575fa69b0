"""Changes what the guide knows: attaching a text, drafting a town, the proof."""
