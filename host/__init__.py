"""What a host runs: the config, the `hydrospanner` command and the demo."""
