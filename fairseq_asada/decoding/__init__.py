"""Search over trained networks, and the folder that holds one."""
