"""Pure folds over the log, and what is read off them."""
