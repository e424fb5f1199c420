from accounts.models.members import Member

__all__ = ["Member"]
