bears-on-nothing = holds nothing that a diagnosis uses
