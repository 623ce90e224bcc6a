"""Connections to Forgejo or Gitea, GitHub and GitLab: reading repositories, and hearing of pushes."""
