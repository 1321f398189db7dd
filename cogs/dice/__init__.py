"""`/roll`, `/odds`, `/history`, `/macro` and `/gm publish`."""
