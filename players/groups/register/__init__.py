"""Reading pupils' names from a class list that was pasted from a spreadsheet or a register."""
