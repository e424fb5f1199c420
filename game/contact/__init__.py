"""Anyone may write to the operator, who reads and answers on the site."""
