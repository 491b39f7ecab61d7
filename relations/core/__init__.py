"""The core ontology: the classes, purposes and features under which terms are placed. What it knows of IT is data."""
