"""Our PDFs: the objects of a file, and scenes written as those."""
