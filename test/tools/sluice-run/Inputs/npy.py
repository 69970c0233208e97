"""Writes a .npy file: npy.py PATH DESCR SHAPE STRUCT_FORMAT VALUE... [F for column-major]."""

import ast
import struct
import sys

path, descr, shape, layout, *values = sys.argv[1:]
is_column_major = values[-1] == "F"
header = f"{{'descr': '{descr}', 'fortran_order': {is_column_major}, 'shape': ({shape}), }}\n"
data = struct.pack(layout, *(ast.literal_eval(value) for value in values if value != "F"))
with open(path, "wb") as file:
    file.write(b"\x93NUMPY\1\0" + struct.pack("<H", len(header)) + header.encode() + data)
