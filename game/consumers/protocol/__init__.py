"""What goes over the socket, and which action each message asks for."""
