"""The `bataille` program: it builds each command's parser from its declaration in `commands/`."""
