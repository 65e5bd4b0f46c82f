"""Boards, trees and charts as pictures, and text as safe HTML."""
