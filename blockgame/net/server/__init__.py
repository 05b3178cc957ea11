"""The server without its sockets: who may connect, the rooms, and the referee of each round."""
