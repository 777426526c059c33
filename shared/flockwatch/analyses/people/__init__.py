"""People, their places and their topics.

The two methods follow Virmani, Pillai and Juneja, "Clustering in Aggregated User Profiles across
Multiple Social Networks" (2017). docs/people.md lists the departures. The thresholds and priors
here are rough values, chosen with that page's data sets in view, unless a comment derives them.

Record linkage starts at `linking.link`:
- `names`, `splitting`, `spelling` and `rarity` turn handles and names into weighted fragments.
- `features` holds what is known of each profile, and `blocking` finds the pairs worth comparing.
- `comparison` and `fragment_overlap` give each pair its comparison vector.
- `match_weights` turns that into log odds, and `matching` into a probability among rivals.
- `profile_sets` joins the likely pairs into people, and `decisions` holds what users have decided.

Topics start at `topics.TopicClustering`:
- `skills` cleans what people write, `vocabulary` weighs it, and `embedding` makes points of it.
- `kmeans` clusters the points, and `validation` finds how many topics they hold, if any.
- `ensemble` and `voting` are the consensus clustering.
- `sample` picks the people to fit on, and `topic_updates` decides when to fit again.

`roster` says who counts as a person. `mentions` finds the names of the `gazetteer` in a typed
location, and `places` resolves them. `tables` merges a person's profiles, and `scores` compares a
grouping with labels.
"""
