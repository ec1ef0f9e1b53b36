"""An exercise as files: PDF, Markdown, LaTeX and Moodle XML, and the folder that holds them."""
