"""Import resumes and LinkedIn exports, and export JSON Resume."""
