"""From what the user gives to cases for the referee: options, slips, and files of deals."""
