from wardrobe.models import VocabularyRevision


def test_the_site_is_healthy_only_once_it_is_set_up(db, client):
    assert client.get("/healthz").status_code == 200

    VocabularyRevision.objects.all().delete()

    assert client.get("/healthz").status_code == 503
