"""The parts of the editor's model test, which is in editor/test_model.py."""
