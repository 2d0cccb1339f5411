"""The tools of someone who writes a game file."""

from sawbones.authoring.checking import Checked, check_file

__all__ = ["Checked", "check_file"]
