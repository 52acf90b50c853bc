"""The bundled rule systems. Each is a plug-in, found through its entry point."""
