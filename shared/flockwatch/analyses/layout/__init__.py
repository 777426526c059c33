"""Where each account stands on the map, and the colour of each community.

The entry point is `positions.MapLayout`.

- `levels`: communities or subcommunities with their sizes, and the affinities between them.
- `packing`: greedy circle and sphere packing.
- `accounts`: each account's place inside its community.
- `positions`: the whole map, continued from the one before.
- `colours`: the palette, and a colour for each community.

A ball is a disc in two dimensions. A constant that is "for looks" has no derivation: it changes
only how the picture looks.
"""
