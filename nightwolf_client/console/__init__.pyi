from .hand import Hand as Hand
from .table import Table as Table
from .table import attach as attach
from .table import start_table as start_table
