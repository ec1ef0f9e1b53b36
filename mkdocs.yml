# `mkdocs build` writes the manual to site/. docs/architecture.md says how it is made.
site_name: classicnlp
site_description: Classical statistical NLP that shows its working
strict: true
hooks: [manual/hooks.py]
watch: [notebooks]

validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

theme:
  name: material
  font: false
  palette: {primary: custom, accent: custom}
  icon: {logo: material/graph-outline}
  features: [content.code.copy, navigation.footer, navigation.tabs, toc.integrate]
extra_css: [assets/manual.css]
extra:
  generator: false
  # Under this name, it replaces the script that the offline plugin would take from the web.
  polyfills: [assets/iframe-worker.js]

plugins:
  - search: {lang: [en, fr], separator: '[\s\-.,:()_’'']+'}
  - offline
  - autorefs: {resolve_closest: true}
  - mkdocstrings:
      handlers:
        python:
          paths: [.]
          options:
            docstring_style: null
            extensions: [manual/docstrings.py:PlainDocstrings]
            filters: ["!^_", "!^(to|from)_state$"]
            inherited_members: true
            members_order: source
            merge_init_into_class: true
            separate_signature: true
            line_length: 80
            show_if_no_docstring: true
            show_root_heading: true
            show_root_full_path: false
            show_signature_annotations: true
            show_source: false
            show_attribute_values: false
            show_bases: false

markdown_extensions:
  - attr_list
  - pymdownx.arithmatex: {generic: true}
  - pymdownx.highlight
  - pymdownx.superfences
  - toc:
      permalink: true
      toc_depth: 2
      slugify: !!python/object/apply:pymdownx.slugs.slugify {kwds: {case: lower}}

nav:
  - Start:
      - Where to start: index.md
      - Par où commencer: accueil.md
      - Gallery: gallery.md
  - Teaching:
      - instructors.md
      - Demos: demos.md
      - Exercises: exercises.md
      - exams.md
      - Labs: labs.md
  - Chapters: [chapters.md]
  - Corpus studies:
      - your-corpus.md
      - Textometry: textometry.md
      - corpora.md
      - formats.md
  - Methods:
      - Words:
          - text.md
          - lexicon.md
          - ngrams.md
          - spelling.md
      - Sentences:
          - HMM and tagging: hmm.md
          - crf.md
          - syntax.md
          - Pipelines: pipeline.md
      - Documents:
          - vectors.md
          - search.md
          - answers.md
          - senses.md
      - Translation:
          - translation.md
          - fertility.md
          - sentence-alignment.md
      - Classes:
          - classification.md
          - adtree.md
  - Equations: [equations.md]
  - API: [reference.md]
  - Project:
      - commands.md
      - benchmarks.md
      - architecture.md
