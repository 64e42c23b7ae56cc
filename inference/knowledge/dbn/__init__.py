"""Dynamic Bayes nets, read from and written to the files of BNT-SM (Chang et al., 2006)."""
