"""The front ends. They lay out what they are given, and decide nothing."""
