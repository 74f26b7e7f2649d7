"""Sockets: listening, dialling, and performing what a host or guest asks for."""
