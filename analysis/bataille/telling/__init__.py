"""What several commands show: sentences, commentary, pictures and pages."""
