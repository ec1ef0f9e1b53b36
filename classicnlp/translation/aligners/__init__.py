"""The classes that take words and give links, in files named for what each model learns."""
