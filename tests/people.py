"""Accounts, and clients that act for them."""

from django.test import Client
from rest_framework.test import APIClient

from accounts.models import Closet, User
from accounts.services.secrets import create_token
from accounts.services.signup import open_account


def open_closet(email: str, *, timezone: str = "UTC") -> Closet:
    return open_account(user=User(email=email), timezone=timezone).closet


def connect(closet: Closet, *, read_only: bool = False) -> APIClient:
    token = create_token(user=closet.owner, name="Test", read_only=read_only)
    return APIClient(headers={"Authorization": f"Bearer {token}"})


def sign_in(closet: Closet) -> Client:
    client = Client()
    client.force_login(closet.owner)
    return client
