"""The routes behind the workbench's page. They are not a public interface."""
