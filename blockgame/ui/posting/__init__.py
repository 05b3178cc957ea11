"""Pictures to post: the card of a result, and a stretch of a replay as a GIF. Both are drawn off screen."""
