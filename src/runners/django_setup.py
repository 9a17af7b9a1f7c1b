"""Readies Django as manage.py does, so that a file of the project can be loaded alone. No command is run."""
import runpy

import django
from django.core import management

management.execute_from_command_line = lambda *_: django.setup()
runpy.run_module("manage", run_name="__main__")
