"""From the text of a query to the concepts, the period and the kind that it asks for."""
