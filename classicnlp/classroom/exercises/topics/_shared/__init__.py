"""What several topics share: friendly numbers, tables of counts, the trellis."""
