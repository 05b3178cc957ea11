"""The sockets: listening, connecting, and finding rooms on the local network."""
