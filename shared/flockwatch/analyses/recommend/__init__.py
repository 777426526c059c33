"""Who to follow: for one account from its neighbourhood, for a group from its top-ranked.

Personal recommendations start at `recommender.Recommender`:
- `adjacency` holds each account's neighbours, sampled down to a bounded length.
- `evidence` shortlists candidates by two-step walks, the votes of peers and a `ridge` regression.
  It sums in a sparse `accumulator`, and `top_slots` selects from that.
- `features` names the inputs of the conditional `logit` model that ranks each shortlist.
- `best_candidates` cuts the ranking to length, and `reasons` explains each candidate.

A group's recommendations start at `leaders.endorsed_by_leaders`.
"""
