"""Rosters as CSV and XLSX: grids of cells, the heads over them, and a fighter a row."""
