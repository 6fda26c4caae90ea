"""The claim check: does the evidence say what a sentence says?"""
