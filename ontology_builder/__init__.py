"""The product as people run it: services, and the commands, pages and jobs that call them."""
