"""The engines that fill crosswords. base.py has their interface, and selection.py opens one."""
