import shutil

import pytest


@pytest.fixture
def folder(tmp_path):
    def write(files):
        for name, text in files.items():
            path = tmp_path / "shop" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, "utf-8")
        return tmp_path / "shop"

    return write


def test_a_folder_gives_facts_but_no_dates_claims_or_secrets(folder, eos, home, records, tmp_path):
    root = folder(
        {
            "README.md": "# Shop\n\nSells second-hand books.\n",
            "requirements.txt": "flask==3\n--index-url https://ada:s3cret@example.test\n",
            "app.py": "print()\n",
            ".env": "TOKEN=s3cret",
            ".gitignore": "out/\n*.go\n!\n",
            "out/a.rs": "fn main() {}",
            "a.go": "package a",
            "lib/.gitignore": "*.rb\n!kept.go\n",
            "lib/a.rb": "puts 1",
            "lib/kept.go": "package a",
            "node_modules/a/index.js": "1",
        }
    )
    eos("import", root, "-y")
    (record,) = records()
    assert (record["title"], record["description"]) == ("shop", "Sells second-hand books.")
    assert sorted(record["technology"]) == ["Flask", "Go", "Python"]
    assert (record["period"]["start"], record["contribution"]) == (None, [])
    stored = b"".join(path.read_bytes() for path in home.rglob("*.json"))
    assert b"s3cret" not in stored
    assert str(tmp_path) not in str(record)


def test_a_readme_that_links_to_another_file_is_not_followed(folder, eos, records, tmp_path):
    root = folder({"a.py": "1", ".env": "The token is s3cret today"})
    (root / "README.md").symlink_to(root / ".env")
    eos("import", root, "-y")
    assert records()[0]["description"] == ""


def test_an_edited_or_moved_folder_is_the_same_record(folder, eos, records, tmp_path):
    eos("import", folder({"README.md": "Sells old books."}), "-y")
    root = folder({"README.md": "Sells rare books."})
    eos("import", root, "-y")
    eos("import", shutil.move(root, tmp_path / "elsewhere" / "shop"), "-y")
    assert [record["description"] for record in records()] == ["Sells rare books."]


@pytest.mark.parametrize(
    ("source", "manifest", "text", "expected"),
    [
        ("a.ts", "package.json", '{"dependencies": {"vue": "3", "@types/react": "1"}}', ["Vue"]),
        (
            "a.py",
            "pyproject.toml",
            "[tool.poetry.dependencies]\npython='3'\ntorch='2'",
            ["PyTorch"],
        ),
        ("a.py", "setup.py", "setup(name='redis', install_requires=['numpy>=1'])", ["NumPy"]),
        ("a.rs", "Cargo.toml", "[dependencies]\ntokio = {version = '1'}", ["Tokio"]),
        ("a.go", "go.mod", "require (\n\ta.test/gin v1\n\ta.test/redis v1 // indirect\n)", ["Gin"]),
        ("a.kt", "build.gradle", "implementation 'a.b:spring-boot-web'", ["Spring Boot", "Gradle"]),
        ("a.java", "pom.xml", "<!-- <artifactId>jedis</artifactId> -->", ["Maven"]),
        ("a.rb", "Gemfile", "gem 'rails'\n# gem 'pg'", ["Ruby on Rails"]),
        ("a.c", "docker-compose.yml", "db:\n  image: postgres:16", ["PostgreSQL", "Docker"]),
    ],
)
def test_manifests_name_technologies(folder, eos, records, source, manifest, text, expected):
    eos("import", folder({source: "1", manifest: text}), "-y")
    assert records()[0]["technology"][1:] == expected


def test_a_folder_with_nothing_or_too_much_says_so(folder, eos, tmp_path, monkeypatch):
    assert "no folder" in eos("import", f"project-files:{tmp_path / 'nowhere'}", code=1).err
    assert "no files" in eos("import", folder({".env": ""}), code=1).err
    monkeypatch.setattr("eos_git.folder.connector._MOST_FILES", 1)
    assert "one project's folder" in eos("import", folder({"a": "", "b": ""}), code=1).err


def test_a_malformed_manifest_is_named_and_the_rest_is_kept(folder, eos, records):
    root = folder({"a.ts": "1", "package.json": '{"dependencies": '})
    assert "package.json is malformed" in eos("import", root, "-y").err
    assert records()[0]["technology"] == ["TypeScript"]
