format: jb-book
root: index
parts:
  - caption: Foundations
    numbered: 1
    chapters:
      - file: 01_data
      - file: 02_embeddings
  - caption: Extending a dictionary
    numbered: 1
    chapters:
      - file: 03_ridgereg
      - file: 04_translp
      - file: 05_cca_knn
  - caption: Translating a classifier
    numbered: 1
    chapters:
      - file: 06_clnb
      - file: 07_clmm_dr
  - caption: Profiles and terminology
    numbered: 1
    chapters:
      - file: 08_winnow_rocchio
      - file: 09_profile_translation
  - caption: Beyond the papers
    numbered: 1
    chapters:
      - file: 10_low_resource
      - file: 11_hundred_words
      - file: 12_your_own_data
      - file: 13_speed
      - file: 14_speaker
      - file: 15_why
      - file: 16_relief
  - caption: Findings
    chapters:
      - file: replication
      - file: own_method
  - caption: Reference
    chapters:
      - file: rerunning
      - file: commands
      - file: formats
      - file: api
      - file: teaching
      - file: contributing
      - file: glossary
      - file: credits
      - file: references
