"""What `hobbs`, `ge` and `morton` share: phrases, agreement, speakers and Hobbs's walk."""
