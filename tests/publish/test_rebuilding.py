from types import SimpleNamespace

from simpson_tools.publish import extension


def test_a_page_that_names_an_earlier_python_is_written_again(tmp_path):
    for page, library in {"review": "old", "chapter": "new"}.items():
        (tmp_path / f"{page}.html").write_text(f'<meta content="worker.js?stdlib=a&library={library}">')
    config = SimpleNamespace(html_context={"simpson_worker": "worker.js?stdlib=a&library=new"})
    app, env = (
        SimpleNamespace(outdir=tmp_path, config=config),
        SimpleNamespace(found_docs={"review", "chapter", "draft"}),
    )
    assert extension._pages_with_an_old_worker(app, env) == ["review"]
