"""SolarLink's use cases."""
