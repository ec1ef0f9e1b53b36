"""Figures. They take words, arcs, trees and numbers."""
