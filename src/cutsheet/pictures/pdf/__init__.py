"""Other people's PDF files: checks them, and gives their pages as pictures that hold nothing but what is drawn."""
