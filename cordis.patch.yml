# The row's id is also the name that the settings are stored under.
- insert:
    - id: deskhand
      name: deskhand
