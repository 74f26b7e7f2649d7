"""An evening: the people, score and clock that outlast each table.

None of it is in any log. The host tells it, so it rests on the host's word.
"""
