"""What a host runs: the config, the `hydrospanner` command, backups, the doctor and the demo."""
